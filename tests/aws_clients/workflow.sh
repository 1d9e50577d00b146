#!/usr/bin/env bash
# Registers and submits the five-job workflow with the AWS CLI, and prints the last job's status once it has ended.
#
#   workflow.sh FOLDER    which holds the requests: queue.json, definition-*.json and job-a.json to job-e.json
set -euo pipefail
batch() { /usr/bin/aws --endpoint-url "$AWS_ENDPOINT_URL" --output text batch "$@"; }
cd "$1"

batch create-job-queue --cli-input-json file://queue.json >/dev/null
for definition in definition-*.json; do batch register-job-definition --cli-input-json "file://$definition" >/dev/null; done
previous=none id=none
for job in job-{a..e}; do
  id=$(batch submit-job --cli-input-json "$(sed "s/\"jobId\":\"$previous\"/\"jobId\":\"$id\"/" "$job.json")" --query jobId)
  previous=$job
done
until [[ ${status:-} =~ SUCCEEDED|FAILED ]]; do status=$(sleep 1 && batch describe-jobs --jobs "$id" --query 'jobs[0].status'); done
echo "$id $status"
