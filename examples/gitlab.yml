# Save as .gitlab-ci.yml. It expects the image that retrofx's Dockerfile builds in the project's
# registry, and a previews.json at the top of the repository whose outputs are under out/.
default:
  image:
    name: $CI_REGISTRY_IMAGE/retrofx
    entrypoint: [""]

.records: &records
  key: previews-$CI_COMMIT_REF_SLUG
  fallback_keys: [previews-$CI_DEFAULT_BRANCH]
  paths: [out/]

render:
  parallel: 4
  cache:
    <<: *records
    policy: pull
  script:
    - retrofx batch previews.json --root . --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --report shard.json
  # The rest of out/ holds old copies of the other shards' outputs.
  after_script:
    - |
      jq -j '.jobs[] | select(.status == "rendered") | .outputs[].files[] + "\u0000"' shard.json |
        tar --create --file "shard-$CI_NODE_INDEX.tar" --null --files-from -
  artifacts:
    when: always
    paths: [shard-*.tar]
    expire_in: 1 day

gallery:
  needs: [render]
  when: always
  cache:
    <<: *records
    when: always
  script:
    - find . -maxdepth 1 -name 'shard-*.tar' -print0 | xargs -0 -r -n 1 tar --extract --file
    # This renders only the jobs that a shard did not finish, and reports on every job.
    - retrofx batch previews.json --root . --report out/index.html --report out/junit.xml
  artifacts:
    when: always
    paths: [out/]
    reports:
      junit: out/junit.xml

# An unprotected branch cannot read a protected branch's cache, so its fallback key needs this copy.
# The default branch never reads the copy, which any branch could overwrite.
share-cache:
  needs: [gallery]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: previews-$CI_DEFAULT_BRANCH
    unprotect: true
    paths: [out/]
    policy: push
  script:
    - echo "Saving out/ for other branches to start from."
