{{ config(materialized='incremental') }}

select payments.id as payment_id, customers.customer_key, payments.cents, payments.receipt
from {{ source('raw', 'payments') }} as payments
join {{ ref('stg_orders') }} as orders on orders.order_id = payments.order_id
join {{ ref('dim_customers') }} as customers using (customer_id)
{% if is_incremental() %}
where payments.id not in (select payment_id from {{ this }})
{% endif %}
