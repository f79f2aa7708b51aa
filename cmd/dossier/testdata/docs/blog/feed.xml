<rss version="2.0"><channel><title>Heron notes</title>
<item><title>A loader</title><guid>1</guid><description>The loader calls egret-sync[.]example every hour.</description></item>
</channel></rss>
