variable "key_file" {}

variable "token" { sensitive = true }

variable "brief" { ephemeral = true }

resource "terraform_data" "copy" { input = var.token }

resource "terraform_data" "vm" {
  connection {
    host        = "127.0.0.1"
    user        = sensitive("ubuntu")
    private_key = file(var.key_file)
    timeout     = "60s"
  }

  provisioner "local-exec" {
    command = "printf 'a\\n\\033]0;title\\007\\302\\233\\342\\200\\256b'"
    capture = "controls"
  }
  provisioner "local-exec" {
    environment = { TOKEN = var.token, BRIEF = var.brief, LOUD = upper(var.token) }
    command     = <<-EOT
      printf '%50s%s' '' "$TOKEN" | base64
      printf %s "$TOKEN" | od -An -tx1
      jq -an env.TOKEN; jq -rn 'env.TOKEN | @uri'
      bash -xc ': "$TOKEN" "$BRIEF"'
      echo "$LOUD" > loud.txt
    EOT
  }
  provisioner "local-exec" {
    command = "cat loud.txt; echo '${var.brief}'; ps -eww -o args > local-arguments.txt"
  }
  provisioner "remote-exec" { inline = ["true"] }
  provisioner "remote-exec" {
    environment = { TOKEN = var.token }
    inline      = ["ps -eww -o args > arguments.txt", "echo ${var.brief} \"$TOKEN\"", "sleep 60"]
    timeout     = "2s"
    on_failure  = continue
  }
}

resource "terraform_data" "last" {
  count      = fileexists("last") ? 1 : 0
  depends_on = [terraform_data.vm]

  provisioner "local-exec" {
    command = "echo ${var.brief}; touch started; sleep 60; echo ${var.brief}"
  }
}

output "copied" { value = terraform_data.copy.output }

output "controls" { value = terraform_data.vm.captured.controls }
