<?xml version="1.0" encoding="UTF-8"?>
<!-- Laid out like the checkout, so that the commands in the docs work in both. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>sutler</include>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>acceptance/examples/api.py</include>
      </includes>
      <!-- What running the examples leaves behind. -->
      <excludes>
        <exclude>**/.sutler/**</exclude>
        <exclude>**/.terraform*/**</exclude>
        <exclude>**/*.tfstate*</exclude>
        <exclude>**/*.tfvars</exclude>
        <exclude>**/inventory.ini</exclude>
        <exclude>examples/*/generated/**</exclude>
        <exclude>**/target/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
