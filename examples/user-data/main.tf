terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}

variable "ami" {
  description = "An Ubuntu image in your region."
  type        = string
}

variable "greeting" {
  description = "The text of the home page."
  type        = string
  default     = "Hello from cloud-init"
}

locals {
  cloud_config = {
    package_update = true
    packages       = ["nginx"]
    write_files    = [{ path = "/var/www/html/index.html", content = var.greeting }]
    runcmd         = [["systemctl", "enable", "--now", "nginx"]]
  }
}

# No connection, no key and no open port: the machine sets itself up as it boots.
resource "aws_instance" "web" {
  ami           = var.ami
  instance_type = "t3.micro"

  # yamlencode quotes each value, so no greeting can break the document.
  user_data = "#cloud-config\n${yamlencode(local.cloud_config)}"

  # cloud-init applies this only at the first boot, so a change needs a new machine.
  user_data_replace_on_change = true

  lifecycle {
    create_before_destroy = true
  }
}

output "id" {
  value = aws_instance.web.id
}
