# A default is converted to its own type before an override's, and a JSON comment is no template.
apply
outputs
