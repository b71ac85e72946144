variable "private_key" { sensitive = true }
variable "folder" {}
variable "instances" { type = number }
variable "ports" { type = list(number) }

locals {
  step = "sh ${var.folder}/step.sh"
}

resource "terraform_data" "vm" {
  count = var.instances

  connection {
    host        = "127.0.0.1"
    port        = element(var.ports, count.index)
    user        = "ubuntu"
    private_key = var.private_key
  }

  provisioner "remote-exec" {
    inline = ["${local.step} /srv/ledger ${count.index} 1"]
  }
  provisioner "local-exec" {
    command = "${local.step} ${var.folder}/ledger ${count.index} 2"
  }
  provisioner "remote-exec" {
    inline = ["${local.step} /srv/ledger ${count.index} 3"]
  }
  provisioner "remote-exec" {
    inline = ["${local.step} /srv/ledger ${count.index} 4"]
  }
  provisioner "local-exec" {
    command = "${local.step} ${var.folder}/ledger ${count.index} 5"
  }
}
