variable "key_file" {}

resource "terraform_data" "remote" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline  = ["sleep 9876 &", "sleep 9876"]
    timeout = "8s"
  }
}

resource "terraform_data" "local" {
  provisioner "local-exec" {
    command = "trap '' TERM; sleep 9876 & sleep 9876"
    timeout = "8s"
  }
}
