SET 'execution.checkpointing.interval' = '30 s';

CREATE TABLE clicks (
  page STRING,
  clicked_at TIMESTAMP(3),
  WATERMARK FOR clicked_at AS clicked_at - INTERVAL '5' SECOND
) WITH (
  'connector' = 'kafka',
  'topic' = 'clicks',
  'properties.bootstrap.servers' = 'localhost:9092',
  'properties.group.id' = 'page-views',
  'scan.startup.mod' = 'earliest-offset',
  'format' = 'json'
);

SELECT page, COUNT(*) AS views FROM clicks GROUP BY page;
