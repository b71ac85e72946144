variable "key_file" {}

resource "terraform_data" "upload" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "file" {
    source      = "large.bin"
    destination = "kept.txt"
  }
}

resource "terraform_data" "talker" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline = ["seq 100000"]
  }
}

resource "terraform_data" "filler" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline = ["cat /dev/zero > filling || true"]
  }
}

resource "terraform_data" "latecomer" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline = ["true"]
  }
}
