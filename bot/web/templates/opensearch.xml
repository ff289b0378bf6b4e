<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>nextstar</ShortName>
  <Description>Find a repository for a need, or look one up</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Image type="image/svg+xml">{{ public_url(url_for("static", filename="star.svg")) }}</Image>
  <Url type="text/html" method="get" template="{{ public_url(url_for('search')) }}?q={searchTerms}"/>
</OpenSearchDescription>
