variable "key_file" {}
variable "script" {}

# Something for the output to be searched for.
variable "token" {
  default   = "correct-horse-battery-staple"
  sensitive = true
}

resource "terraform_data" "vm" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }
  provisioner "remote-exec" {
    inline      = [var.script]
    environment = { TOKEN = var.token }
  }
}
