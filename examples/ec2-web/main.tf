terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}

variable "ami" {
  description = "An Ubuntu image in your region."
  type        = string
}

variable "allowed_cidr" {
  description = "Who may reach SSH and HTTP. It must include the machine that Sutler's worker runs on."
  type        = string
}

variable "key_file" {
  description = "A private SSH key with no passphrase. Its public key lies beside it, as NAME.pub."
  type        = string
}

resource "aws_key_pair" "web" {
  key_name_prefix = "web-"
  public_key      = file("${var.key_file}.pub")
}

resource "aws_security_group" "web" {
  name_prefix = "web-"

  dynamic "ingress" {
    for_each = [22, 80]
    content {
      protocol    = "tcp"
      from_port   = ingress.value
      to_port     = ingress.value
      cidr_blocks = [var.allowed_cidr]
    }
  }

  egress {
    protocol    = "-1"
    from_port   = 0
    to_port     = 0
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_instance" "web" {
  ami                    = var.ami
  instance_type          = "t3.micro"
  key_name               = aws_key_pair.web.key_name
  vpc_security_group_ids = [aws_security_group.web.id]

  connection {
    host        = self.public_ip
    user        = "ubuntu"
    private_key = file(var.key_file)
  }

  # SSH answers before the first boot is over, while cloud-init may still hold apt's lock.
  # Exit code 2 means that it finished with warnings.
  provisioner "remote-exec" {
    inline  = ["cloud-init status --wait || [ $? -eq 2 ]"]
    timeout = "10m"
  }

  provisioner "file" {
    source      = "${path.module}/site.conf"
    destination = "site.conf"
  }

  # Each command is safe to repeat, so a mirror that fails costs only another attempt.
  provisioner "remote-exec" {
    inline = [
      "set -e",
      "sudo apt-get update",
      "sudo apt-get install -y nginx",
      "sudo install -m 644 site.conf /etc/nginx/sites-available/default",
      "sudo systemctl restart nginx",
    ]
    timeout = "10m"

    retry {
      attempts = 3
      delay    = "10s"
    }
  }

  # From outside, as a client sees it. The instance is ready only once this passes.
  provisioner "local-exec" {
    command     = "curl -fsS --max-time 5 \"$URL\""
    environment = { URL = "http://${self.public_ip}/healthz" }

    retry {
      attempts  = 10
      delay     = "1s"
      max_delay = "15s"
    }
  }
}

output "url" {
  value = "http://${aws_instance.web.public_ip}/"
}
