{{ config(materialized='view') }}

select id as customer_id, name, lower(email) as email, referred_by
from {{ source('raw', 'customers') }}
