The folder lib/ holds these libraries of other projects, unchanged. Each is under the licence that its makers
declare. Notices that the makers put into a jar are still in that jar.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.artifactId}-${library.version}.jar (${library.groupId})
<#if library.url??>
  Project: ${library.url}
</#if>
<#list library.licenses as licence>
  Licence: ${licence.name}<#if licence.url??>, ${licence.url}</#if>
</#list>
</#list>
