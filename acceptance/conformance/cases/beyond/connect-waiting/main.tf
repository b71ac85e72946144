variable "key_file" {}

locals {
  ways = {
    no-route        = { host = "127.0.0.9" }
    refused         = { port = 2200 }
    no-greeting     = { port = 2201 }
    login           = { user = "stranger" }
    empty           = { host = "" }
    bastion-refused = { bastion_port = 2200 }
    bastion-login   = { bastion_port = 22, bastion_user = "stranger" }
    behind-refused  = { bastion_port = 22, port = 2200 }
    behind-login    = { bastion_port = 22, user = "stranger" }
    no-forwarding   = { bastion_port = 2222 }
  }
}

resource "terraform_data" "vm" {
  for_each = local.ways

  connection {
    host         = try(each.value.host, "127.0.0.1")
    port         = try(each.value.port, 22)
    user         = try(each.value.user, "ubuntu")
    private_key  = file(var.key_file)
    bastion_host = can(each.value.bastion_port) ? "127.0.0.2" : null
    bastion_port = try(each.value.bastion_port, null)
    bastion_user = try(each.value.bastion_user, "ubuntu")
    timeout      = "1s"
  }

  provisioner "remote-exec" {
    inline = ["true"]
  }
}
