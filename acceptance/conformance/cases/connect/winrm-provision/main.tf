resource "terraform_data" "vm" {
  connection {
    type     = "winrm"
    host     = "127.0.0.1"
    password = "lab-password"
    timeout  = "30s"
  }

  provisioner "file" {
    content     = "100% \"quoted\" & café\n"
    destination = "C:/app/my notes.txt"
  }
  provisioner "file" {
    source      = "bytes.bin"
    destination = "C:\\app\\bytes.bin"
  }
  provisioner "file" {
    source      = "site"
    destination = "C:/app/bare"
  }
  provisioner "file" {
    source      = "site/"
    destination = "C:/app/slash"
  }
  provisioner "remote-exec" {
    script = "setup.cmd"
  }
  provisioner "remote-exec" {
    inline = [
      "echo inline ran in %CD%>> C:\\app\\log.txt",
      "type C:\\app\\absent.txt",
      "powershell -NoProfile -Command \"'answer ' + 6 * 7\"",
      "exit /b 0",
    ]
  }
  provisioner "remote-exec" {
    when   = destroy
    inline = ["echo destroyed>> C:\\app\\log.txt"]
  }
}

resource "terraform_data" "failing" {
  depends_on = [terraform_data.vm]

  connection {
    type     = "winrm"
    host     = "127.0.0.1"
    password = "lab-password"
    timeout  = "30s"
  }

  provisioner "remote-exec" {
    inline = ["echo failing>> C:\\app\\log.txt", "exit /b 23", "echo unreached>> C:\\app\\log.txt"]
  }
}
