# 60 combinations, of which three diverge and those with the largest batch need more memory. See docs/failures.md.
jobName: sweep
arrayProperties:
  items:
    matrix:
      rate: ["0.01", "0.1", "1"]
      batch: ["4", "8", "16", "96"]
      seed: ["1", "2", "3", "4", "5"]
  parallelism: 6
  toleratedFailures: 5%
  stopAfterFailures: 5
retryStrategy:
  attempts: 3
  evaluateOnExit:
    - {onReason: OutOfMemoryError*, action: RETRY, memoryFactor: 2}
    - {onReason: "*", action: EXIT}
parameters: {data: /etc/hostname}
containerProperties:
  image: busybox:stable
  resourceRequirements: [{type: MEMORY, value: 64}]
  command:
    - sh
    - -ec
    - |
      cat "$0"
      case "$ITEM_RATE/$ITEM_BATCH/$ITEM_SEED" in 1/4/[345]) echo diverged; exit 1 ;; esac
      exec dd if=/dev/zero of=/dev/null bs="${ITEM_BATCH}M" count=1
    - Ref::data
