variable "key_file" {}

resource "terraform_data" "remote" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline = ["trap '' TERM", "sleep 9876 &", "touch started", "sleep 9876"]
  }
}

resource "terraform_data" "local" {
  provisioner "local-exec" {
    command = "sleep 9876 & touch started; sleep 9876"
  }
}

resource "terraform_data" "pausing" {
  provisioner "local-exec" {
    command = "false"
    retry {
      delay     = "1h"
      max_delay = "1h"
    }
  }
}

resource "terraform_data" "unreached" {
  connection {
    host        = "127.0.0.1"
    port        = 2299
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline = ["true"]
  }
}

resource "terraform_data" "uploading" {
  connection {
    host        = "127.0.0.1"
    port        = 2020
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "file" {
    source      = "large.bin"
    destination = "large.bin"
  }
}
