locals {
  open   = "never closed
  escape = "\d"
  quotes = 'single'
  comma  = [1 2]
  twice  = 1
  twice  = 2
  loop   = "%{ for x in [] }"
  object = {
    a = 1 +
    b = 2
  }
  version = 1.2.3
}

output "a" { value = 1, sensitive = true }

output "unclosed" {
  value = 1
