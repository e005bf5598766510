{{ config(materialized='table') }}

select ordered_on, count(distinct customer_id) as buyers, max(customer_id) as newest_customer_id
from {{ ref('fct_orders') }}
group by 1
