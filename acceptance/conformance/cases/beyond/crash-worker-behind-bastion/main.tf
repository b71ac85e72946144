resource "terraform_data" "vm" {
  connection {
    host             = "inner.test"
    user             = "ubuntu"
    bastion_host     = "127.0.0.2"
    bastion_port     = 2222
    bastion_password = "lab-password"
    timeout          = "60s"
  }

  provisioner "remote-exec" {
    inline = [
      "echo begins | tee -a log.txt",
      "touch started",
      "while [ ! -e go ]; do sleep 0.1; done",
      "until ssh-add -l >/dev/null 2>&1; do sleep 0.1; done",
      "echo ends, with the agent | tee -a log.txt",
    ]
  }
  provisioner "remote-exec" {
    inline = ["echo next >> log.txt"]
  }
}
