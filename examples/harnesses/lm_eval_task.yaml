task: certified_math
dataset_path: json
dataset_kwargs: { data_files: { test: problems.jsonl } }
test_split: test
output_type: generate_until
doc_to_text: "{{problem}} Put the final answer in a box."
doc_to_target: reference
generation_kwargs: { do_sample: true, temperature: 0.7, until: [] }
repeats: 8
filter_list:
  - name: certified
    filter:
      - function: custom
        filter_fn: !function lm_eval_filter.certified
process_results: !function lm_eval_filter.process_results
metric_list:
  - { metric: coverage, aggregation: mean, higher_is_better: true }
  - { metric: accuracy_when_covered, aggregation: mean, higher_is_better: true }
