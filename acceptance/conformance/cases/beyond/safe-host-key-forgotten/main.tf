variable "key_file" {}

resource "terraform_data" "vm" {
  connection {
    host         = "127.0.0.1"
    user         = "ubuntu"
    private_key  = file(var.key_file)
    bastion_host = "127.0.0.2"
    bastion_port = 2222
  }

  provisioner "remote-exec" {
    inline = ["true"]
  }
  provisioner "remote-exec" {
    when   = destroy
    inline = ["echo the hook ran > log.txt"]
  }
}
