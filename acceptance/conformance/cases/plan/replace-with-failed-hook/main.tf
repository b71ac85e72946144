variable "release" { default = 1 }

resource "terraform_data" "vm" {
  count            = 3
  triggers_replace = var.release

  provisioner "local-exec" {
    command = "echo up ${count.index} ${self.triggers_replace} >> log.txt"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "test ${count.index} != 0"
  }
}
