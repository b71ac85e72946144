variable "key_file" {}

resource "terraform_data" "vm" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    when   = destroy
    inline = ["echo begins >> log.txt", "[ -e go ] || sleep 9876", "echo ends >> log.txt"]
  }
}
