variable "key_file" {}

resource "terraform_data" "vm" {
  connection {
    host            = "127.0.0.1"
    user            = "Administrator"
    private_key     = file(var.key_file)
    target_platform = "windows"
    timeout         = "30s"
  }

  provisioner "file" {
    content     = "uploaded\n"
    destination = "C:/ProgramData/note.txt"
  }
  provisioner "remote-exec" {
    inline = ["copy C:\\ProgramData\\note.txt C:\\ProgramData\\log.txt", "echo ran in %CD%>> C:\\ProgramData\\log.txt", "exit /b 23"]
  }
}
