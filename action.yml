name: quantity check
description: Annotates the resource amounts in manifests that Kubernetes would refuse.

inputs:
  paths:
    description: The files and folders to check together, one a line.
    required: true
  options:
    description: Options of `quantity check`, one a line, such as --strict or --namespace=shop.
    default: ""

runs:
  using: composite
  steps:
    # This builds the command, and needs a runner with apt-get and Meson 1.0.1: Ubuntu 24.04 or later.
    - name: Check the manifests
      shell: bash
      # The inputs come as variables, so the shell never reads them as code.
      env:
        QUANTITY_PATHS: ${{ inputs.paths }}
        QUANTITY_OPTIONS: ${{ inputs.options }}
      run: |
        lines() { sed -E 's/^[[:space:]]+|[[:space:]]+$//g; /^$/d' <<<"$1"; }
        mapfile -t paths < <(lines "$QUANTITY_PATHS")
        mapfile -t options < <(lines "$QUANTITY_OPTIONS")
        bash "$GITHUB_ACTION_PATH/dev" run check -o github "${options[@]}" -- "${paths[@]}"
