variable "key_file" {}

resource "terraform_data" "vm" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "file" {
    source      = "site"
    destination = "site"
  }
  provisioner "file" {
    content     = "secret"
    destination = "site/key"
    mode        = "0600"
  }
  provisioner "remote-exec" {
    inline  = ["echo before", "touch started", "until [ -e go ]; do sleep 0.1; done", "ls --help 2>&1 | grep -o ^BusyBox"]
    capture = "said"
  }
  provisioner "remote-exec" {
    inline     = ["sleep 9876 &", "sleep 9876"]
    timeout    = "2s"
    on_failure = continue
  }
}

output "said" { value = terraform_data.vm.captured.said }
