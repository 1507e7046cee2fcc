prompts: ["{{problem}} Put the final answer in a box."]
providers:
  - id: openai:chat:gpt-4o-mini
    config: { temperature: 0.7, passthrough: { n: 8 } }
tests: file://unlabelled.csv # column: problem
defaultTest:
  assert:
    - type: javascript
      value: package:covcal/promptfoo:mathAnswer
      config: { certificate: certificate.json }
derivedMetrics:
  - { name: coverage, value: math_covered / (math_covered + math_abstained) }
