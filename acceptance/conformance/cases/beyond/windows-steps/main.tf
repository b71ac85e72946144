variable "key_file" {}

resource "terraform_data" "winrm" {
  connection {
    type     = "winrm"
    host     = "127.0.0.1"
    password = "lab-password"
    timeout  = "60s"
  }

  provisioner "remote-exec" {
    inline  = ["echo try>> log.txt", "if exist tried echo %WORD%", "if exist tried exit 0", "echo x> tried", "exit 3"]
    capture = "word"

    environment = { WORD = "café" }

    retry {
      delay = "10ms"
    }
  }
  # The stand-in's cmd.exe has no loops, so Linux's sh waits.
  provisioner "remote-exec" {
    inline = ["echo begins>> log.txt", "sh -c \"touch started; until [ -e go ]; do sleep 0.1; done\"", "echo ends>> log.txt"]
  }
  provisioner "remote-exec" {
    inline     = ["sleep 600", "echo unreached>> log.txt"]
    timeout    = "2s"
    on_failure = continue
  }
}

resource "terraform_data" "ssh" {
  connection {
    host            = "127.0.0.1"
    user            = "Administrator"
    private_key     = file(var.key_file)
    target_platform = "windows"
    script_path     = "C:/scripts/step_%RAND%.ps1"
    timeout         = "60s"
  }

  provisioner "file" {
    source      = "site"
    destination = "C:\\ProgramData"
  }
  provisioner "remote-exec" {
    inline  = ["(Get-Content C:/ProgramData/site/index.txt) + ' ' + 6 * 7"]
    capture = "answer"
  }
}

output "word" {
  value = terraform_data.winrm.captured.word
}

output "answer" {
  value = terraform_data.ssh.captured.answer
}
