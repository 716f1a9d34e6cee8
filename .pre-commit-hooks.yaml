- id: kryolens
  name: kryolens
  description: Finds Kryo fallbacks and other late failures of Flink and Spark jobs.
  entry: kryolens check
  language: node
  # A change to one file can put a finding on another, so the whole project is checked, once.
  pass_filenames: false
  files: '(^|/)(kryolens\.json|flink-conf\.yaml|flink-conf\.yaml\.template|spark-defaults\.conf|spark-defaults\.conf\.template|[^/]*-site\.xml|[^/]*-site\.xml\.template|pom\.xml|[^/]*\.gradle|[^/]*\.gradle\.kts|[^/]*\.sbt|[^/]*\.versions\.toml|pyproject\.toml|requirements[^/]*\.txt|maven\.config|lombok\.config|[^/]*\.java|[^/]*\.scala|[^/]*\.py|[^/]*\.ipynb|[^/]*\.sh|[^/]*\.bash|[^/]*\.sh\.template|[^/]*\.sql|[^/]*\.yaml|[^/]*\.yml|[^/]*\.yaml\.template|[^/]*\.yml\.template|[^/]*\.json|[^/]*\.tf|[^/]*\.tfvars|[^/]*\.conf|[^/]*\.properties|[^/]*\.conf\.template|[^/]*\.properties\.template|Dockerfile|Dockerfile\.[^/]*|[^/]*\.Dockerfile|[^/]*\.dockerfile|[^/]*\.kt|[^/]*\.groovy)$'
