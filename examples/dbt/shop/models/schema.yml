sources:
  - name: raw
    tables:
      - name: customers
        config:
          meta:
            dgs:
              subjects: {customer: id, email: email}
              identifies: [customer, email]
        columns:
          - name: referred_by
            data_tests:
              - relationships:
                  arguments: {to: "source('raw', 'customers')", field: id}
      - name: orders
      - name: payments

models:
  - name: fct_orders
    columns:
      - name: customer_id
        data_tests:
          - relationships:
              arguments: {to: "ref('dim_customers')", field: customer_id}
  - name: dim_customers
    columns:
      - name: email
        data_tests:
          - accepted_values:
              name: known_addresses
              arguments: {values: [ada@example.test]}
              config: {store_failures: true, severity: warn}
