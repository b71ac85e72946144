variable "n" {}
variable "lines" {}
variable "mark" {}

variable "secret" {
  default   = "never-shown"
  sensitive = true
}

locals {
  line = "${format("%098d", 0)}\n"
}

resource "terraform_data" "large" {
  count            = var.n
  input            = "${var.mark}${count.index}${replace(format("%${var.lines}s", ""), " ", local.line)}"
  triggers_replace = var.secret
}
