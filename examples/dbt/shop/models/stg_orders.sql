{{ config(materialized='ephemeral') }}

select id as order_id, user_id as customer_id, ordered_on, note
from {{ source('raw', 'orders') }}
