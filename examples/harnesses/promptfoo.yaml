prompts: ["{{problem}} Put the final answer in a box."]
providers: [openai:chat:gpt-4o-mini]
tests: file://problems.csv # columns: problem, reference
defaultTest:
  assert:
    - type: javascript
      value: package:covcal/promptfoo:mathAnswer
derivedMetrics:
  - { name: coverage, value: math_covered / (math_covered + math_abstained) }
  - { name: accuracy_when_covered, value: math_correct / math_covered }
