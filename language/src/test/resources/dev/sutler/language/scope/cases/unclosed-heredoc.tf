locals {
  a = <<END
  text
}
