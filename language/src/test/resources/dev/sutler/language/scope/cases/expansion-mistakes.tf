variable "secret" {
  default   = { hunter2 = 1 }
  sensitive = true
}
resource "terraform_data" "negative" { count = -1 }
resource "terraform_data" "vast" { count = 1e12 }
resource "terraform_data" "listed" { for_each = ["a"] }
resource "terraform_data" "secret" { for_each = var.secret }
resource "terraform_data" "late" { count = terraform_data.negative[0].output }
locals {
  unused = 1 + "apple"
}
output "leak" { value = [var.secret] }
