variable "token" {
  default = {
    database = "hunter\2"
  }
  sensitive = true
}
