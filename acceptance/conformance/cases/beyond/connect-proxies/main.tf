variable "key_file" {}
variable "password" { default = "p4ss-word" }

locals {
  ways = {
    http           = { scheme = "http", port = 3128, host = "localhost", bastion = null }
    socks5         = { scheme = "socks5", port = 1080, host = "localhost", bastion = null }
    socks5-ipv6    = { scheme = "socks5", port = 1080, host = "::1", bastion = null }
    http-bastion   = { scheme = "http", port = 3128, host = "127.0.0.7", bastion = "127.0.0.2" }
    socks5-bastion = { scheme = "socks5", port = 1080, host = "127.0.0.7", bastion = "127.0.0.2" }
  }
}

resource "terraform_data" "vm" {
  for_each = local.ways

  connection {
    host                = each.value.host
    user                = "ubuntu"
    private_key         = file(var.key_file)
    bastion_host        = each.value.bastion
    proxy_scheme        = each.value.scheme
    proxy_host          = "127.0.0.1"
    proxy_port          = each.value.port
    proxy_user_name     = "deploy"
    proxy_user_password = var.password
    timeout             = var.password == "p4ss-word" ? "60s" : "1s"
  }

  provisioner "file" {
    source      = "data.bin"
    destination = "${each.key}.bin"
  }
  provisioner "remote-exec" {
    inline = ["[ $(md5sum < ${each.key}.bin | cut -c1-32) = ${filemd5("data.bin")} ] && echo ${each.key} >> log.txt"]
  }
}
