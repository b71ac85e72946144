variable "cacert" {}

variable "password" {
  sensitive = true
}

variable "use_ntlm" {
  type = bool
}

locals {
  logins = {
    ntlm           = { use_ntlm = true }
    ntlm-wrong     = { use_ntlm = true, password = "not-this-one", timeout = "2s" }
    cacert         = { use_ntlm = false, https = true, cacert = var.cacert }
    insecure       = { use_ntlm = false, https = true, insecure = true }
    insecure-wrong = { use_ntlm = false, https = true, insecure = true, password = "not-this-one", timeout = "2s" }
    untrusted      = { use_ntlm = false, https = true, timeout = "2s" }
  }
}

resource "terraform_data" "vm" {
  for_each = { for name, login in local.logins : name => login if login.use_ntlm == var.use_ntlm }

  connection {
    type     = "winrm"
    host     = "127.0.0.1"
    user     = "Administrator"
    password = try(each.value.password, var.password)
    https    = try(each.value.https, false)
    insecure = try(each.value.insecure, false)
    cacert   = try(each.value.cacert, null)
    use_ntlm = var.use_ntlm
    timeout  = try(each.value.timeout, "60s")
  }

  provisioner "file" {
    content     = "in with ${each.key}\n"
    destination = "C:/logins/${each.key}.txt"
  }
}
