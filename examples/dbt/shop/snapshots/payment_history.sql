{% snapshot payment_history %}
{{ config(unique_key='id', strategy='check', check_cols=['cents']) }}
select * from {{ source('raw', 'payments') }}
{% endsnapshot %}
