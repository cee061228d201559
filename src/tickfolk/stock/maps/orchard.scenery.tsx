<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="orchard.scenery" tilewidth="112" tileheight="128" tilecount="7" columns="7">
 <image source="orchard.scenery.png" width="784" height="128" />
</tileset>
