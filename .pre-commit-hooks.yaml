# A quota is judged against all the manifests, so each hook reads every path in its `args`, and
# runs for any commit: one that only deletes a file can change the answer too.
- id: quantity-check
  name: quantity check
  description: >-
    Finds the resource amounts that Kubernetes would refuse. It builds the command once, which takes
    a C compiler and, on Debian, python3-dev, pkg-config, libyaml-dev and libyajl-dev.
  language: python
  entry: quantity check
  args: [.]
  pass_filenames: false
  always_run: true

- id: quantity-check-system
  name: quantity check
  description: The same, with the quantity command that is on your PATH.
  language: system
  entry: quantity check
  args: [.]
  pass_filenames: false
  always_run: true
