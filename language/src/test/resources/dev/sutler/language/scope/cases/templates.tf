output "escapes" { value = "\t\"\\ \u00e9 $${a} %%{b} $ %" }
output "unwrapped" { value = ["${true}", "${""}${true}"] }
output "stripped" { value = "a ${~ 1 ~} b" }
output "directives" { value = "%{ for i, x in ["a", "b"] }%{ if i == 0 }${x}%{ else },${x}%{ endif }%{ endfor }" }
output "indented" {
  value = <<-END
    one \n
      two

    %{ for x in [1, 2] ~}
    ${x}
    %{ endfor ~}
  END
}
