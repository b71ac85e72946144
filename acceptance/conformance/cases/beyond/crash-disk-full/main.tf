variable "key_file" {}

resource "terraform_data" "vm" {
  connection {
    host        = "127.0.0.1"
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  provisioner "remote-exec" {
    inline = [
      "echo one >> log.txt",
      "seq -f 'line %g' 1 100",
      "until [ -e go ]; do sleep 0.1; done",
      "seq -f 'line %g' 101 20000",
      "touch printed",
    ]
  }
  provisioner "local-exec" {
    command = "echo two >> local.txt; echo line 20001"
  }
  provisioner "remote-exec" {
    inline = ["echo three >> log.txt", "echo line 20002"]
  }
}
