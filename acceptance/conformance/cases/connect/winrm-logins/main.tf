variable "cacert" {}

variable "password" {
  sensitive = true
}

locals {
  logins = {
    cacert         = { port = 5986, https = true, cacert = var.cacert }
    insecure       = { port = 5986, https = true, insecure = true }
    ntlm           = { port = 5985, use_ntlm = true }
    untrusted      = { port = 5986, https = true, timeout = "2s" }
    wrong-password = { port = 5985, use_ntlm = true, password = "not-this-one", timeout = "2s" }
    wrong-basic    = { port = 5986, https = true, insecure = true, password = "not-this-one", timeout = "2s" }
  }
}

resource "terraform_data" "vm" {
  for_each = local.logins

  connection {
    type     = "winrm"
    host     = "127.0.0.1"
    port     = each.value.port
    user     = "Administrator"
    password = try(each.value.password, var.password)
    https    = try(each.value.https, false)
    insecure = try(each.value.insecure, false)
    cacert   = try(each.value.cacert, null)
    use_ntlm = try(each.value.use_ntlm, false)
    timeout  = try(each.value.timeout, "60s")
  }

  provisioner "file" {
    content     = "in with ${each.key}\n"
    destination = "C:/logins/${each.key}.txt"
  }
}
