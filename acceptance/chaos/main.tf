variable "key_file" {}
variable "instances" { type = number }
variable "ports" { type = list(number) }

locals {
  step = "sh ${abspath(path.module)}/step.sh"
}

resource "terraform_data" "vm" {
  count = var.instances

  connection {
    host        = "127.0.0.1"
    port        = element(var.ports, count.index)
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline = ["${local.step} /srv/ledger ${count.index} 1"]
  }
  provisioner "local-exec" {
    command = "${local.step} ledger ${count.index} 2"
  }
  provisioner "remote-exec" {
    inline = ["${local.step} /srv/ledger ${count.index} 3"]
  }
  provisioner "local-exec" {
    command = "${local.step} ledger ${count.index} 4"
  }
}
