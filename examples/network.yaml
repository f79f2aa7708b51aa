# A small company. Run: dossier exposure examples/network.yaml
name: Heron Energy

inventory:
  - network/assets.csv
  - network/scan.nessus
  - file: network/portal.trivy.json
    on: portal

zones:
  dmz: 198.51.100.0/24
  office: 10.10.0.0/16
  servers: 10.20.0.0/24
  billing: 10.30.0.0/24
  control: 10.40.0.0/24

connections:
  - internet -> dmz on 443
  - dmz -> build on 8111
  - office -> dmz, servers
  - servers -> billing on 22
  - control -> billing on 5432

trust:
  - from: dc01
    to: office

credentials:
  - name: the deploy key
    on: build
    needs: root
    opens: billing-db

users: office
entry: internet

goals:
  - asset: billing-db
    weight: 3
  - dc01
  - historian
