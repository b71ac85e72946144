variable "key_file" {}
variable "bastion_key" { default = "bastion.pub" }
variable "certificate" { default = null }

resource "terraform_data" "vm" {
  for_each         = toset(["rsa", "ecdsa", "ed25519"])
  triggers_replace = [var.bastion_key, var.certificate]

  connection {
    host             = "127.0.0.1"
    user             = "ubuntu"
    private_key      = file(var.key_file)
    certificate      = var.certificate
    host_key         = file("${each.key}.pub")
    bastion_host     = "127.0.0.2"
    bastion_port     = 2222
    bastion_host_key = file(var.bastion_key)
  }

  provisioner "remote-exec" {
    inline = ["", "echo checked by ${each.key} >> log.txt", ""]
  }
}
