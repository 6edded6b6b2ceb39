# Short names for pretrained models. Any other Hugging Face name or local folder works too.
models:
  mbert:
    name: google-bert/bert-base-multilingual-cased
    revision: 3f076fdb1ab68d5b2880cb87a0886f315b8146f8
    licence: Apache-2.0
    credit: Devlin, Chang, Lee and Toutanova 2019
  xlmr:
    name: FacebookAI/xlm-roberta-base
    revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
    licence: MIT
    credit: Conneau et al. 2020
  bert:
    name: google-bert/bert-base-uncased
    revision: 86b5e0934494bd15c9632b12f734a8a67f723594
    licence: Apache-2.0
    credit: Devlin, Chang, Lee and Toutanova 2019
  gpt:
    name: openai-community/openai-gpt
    revision: 1e0d4f3028acbffb47fe933cea64619c5ec1a002
    licence: MIT
    credit: Radford, Narasimhan, Salimans and Sutskever 2018
