terraform {
  language = TF2021

  provider_meta "aws" {
    user_agent = ["example.com/pet"]
  }
}
