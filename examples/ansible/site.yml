- name: Configure the web servers
  hosts: web
  gather_facts: false
  tasks:
    - name: Set the greeting
      ansible.builtin.lineinfile:
        path: ~/app.conf
        regexp: "^greeting ="
        line: "greeting = {{ greeting }}"
        create: true
        mode: "0644"
