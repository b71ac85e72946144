variable "port" {
  default = 81
  validation {
    condition     = var.port > local.lowest
    error_message = "Pick a port above ${local.lowest}, not ${var.port}."
  }
}
variable "token" {
  default   = "hunter2"
  sensitive = true
  validation {
    condition     = var.token == ""
    error_message = "Not ${var.token}."
  }
}
locals {
  lowest = 1023
}
