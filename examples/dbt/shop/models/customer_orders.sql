{{ config(materialized='materialized_view') }}

select customer_id, count(*) as orders, max(note) as last_note
from {{ ref('fct_orders') }}
group by 1
