locals {
  a = <<-END  
    echo "it's; fine
  END
}
