variable "named" { default = true }

locals {
  logins = {
    by-comment  = { identity = "the-rsa-key", certificate = null, forwarding = null }
    by-file     = { identity = "ecdsa", certificate = null, forwarding = false }
    certified   = { identity = "signed.pub", certificate = null, forwarding = false }
    certificate = { identity = null, certificate = file("apart.cert"), forwarding = false }
  }
}

resource "terraform_data" "vm" {
  for_each = var.named ? local.logins : { none = { identity = null, certificate = null, forwarding = null } }

  connection {
    host             = "127.0.0.1"
    user             = "ubuntu"
    agent_identity   = each.value.identity
    certificate      = each.value.certificate
    agent_forwarding = each.value.forwarding
    timeout          = var.named ? "60s" : "1s"
  }

  provisioner "remote-exec" {
    inline = ["echo ${each.key}: $(ssh-add -l 2>/dev/null | grep -c SHA256) keys forwarded >> log.txt"]
  }
}

resource "terraform_data" "password" {
  count = var.named ? 1 : 0

  connection {
    host     = "127.0.0.1"
    user     = "ubuntu"
    password = "lab-password"
  }

  provisioner "remote-exec" {
    inline = ["echo password: before the keys of the agent >> log.txt"]
  }
}
