{{ config(materialized='table') }}

select
    md5(cast(customer.customer_id as text)) as customer_key,
    customer.customer_id,
    customer.name,
    customer.email,
    referrer.email as referrer_email,
    loyalty.tier
from {{ ref('stg_customers') }} as customer
left join {{ ref('stg_customers') }} as referrer on referrer.customer_id = customer.referred_by
left join {{ ref('loyalty') }} as loyalty on loyalty.customer_id = customer.customer_id
